apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: stampede
spec:
  # Each replica needs its own Service in services.yaml.
  replicas: 2
  serviceName: stampede
  podManagementPolicy: Parallel
  selector:
    matchLabels: &labels
      app.kubernetes.io/name: stampede
  template:
    metadata:
      labels: *labels
    spec:
      # Otherwise the Service named stampede would set STAMPEDE_PORT.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # The longest race lasts ten minutes.
      terminationGracePeriodSeconds: 680
      securityContext:
        runAsNonRoot: true
        runAsUser: 7460
        runAsGroup: 7460
        fsGroup: 7460
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: server
          image: stampede
          envFrom:
            - configMapRef:
                name: stampede
            - secretRef:
                name: stampede
          env:
            - name: POD
              valueFrom:
                fieldRef:
                  fieldPath: metadata.name
            - name: STAMPEDE_PUBLIC_ADDRESS
              value: $(POD).$(DOMAIN)
          ports:
            - { name: game-tcp, containerPort: 7460, protocol: TCP }
            - { name: game-udp, containerPort: 7460, protocol: UDP }
            - { name: http, containerPort: 7461, protocol: TCP }
            - { name: metrics, containerPort: 7462, protocol: TCP }
          startupProbe:
            httpGet: { path: /livez, port: http }
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: { path: /livez, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          lifecycle:
            preStop:
              exec:
                command: [stampede-server, admin, drain, --wait]
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            # A core for the race thread, and one so that a burst of handshakes does not get it throttled.
            limits: { cpu: "2", memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: data, mountPath: /data }
  # For the server's key, and for runs that wait while the database is away.
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 1Gi }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: stampede
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: stampede
