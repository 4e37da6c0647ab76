# The first Service names the pods inside the cluster, and is where Prometheus finds them.
#
# Then each pod has a Service of its own. One in front of several pods would balance TCP and UDP separately, even with
# session affinity, and a private room exists on one pod only. externalTrafficPolicy keeps players' addresses, which
# bans and limits need. publishNotReadyAddresses keeps races going while a pod drains or its database is away.
apiVersion: v1
kind: Service
metadata:
  name: stampede
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: stampede
  ports:
    - { name: metrics, port: 7462, protocol: TCP }
---
apiVersion: v1
kind: Service
metadata:
  name: stampede-0
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: stampede-0
  ports:
    - { name: game-tcp, port: 7460, protocol: TCP }
    - { name: game-udp, port: 7460, protocol: UDP }
    - { name: http, port: 7461, protocol: TCP }
---
apiVersion: v1
kind: Service
metadata:
  name: stampede-1
spec:
  type: LoadBalancer
  externalTrafficPolicy: Local
  publishNotReadyAddresses: true
  selector:
    statefulset.kubernetes.io/pod-name: stampede-1
  ports:
    - { name: game-tcp, port: 7460, protocol: TCP }
    - { name: game-udp, port: 7460, protocol: UDP }
    - { name: http, port: 7461, protocol: TCP }
