# kubectl apply -k docker/kubernetes, once secrets.env is written. See docs/fleet.md.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: stampede

resources:
  - namespace.yaml
  - servers.yaml
  - services.yaml

images:
  # Where you pushed the image.
  - name: stampede
    newName: registry.example.org/stampede
    newTag: 0.1.0

configMapGenerator:
  - name: stampede
    literals:
      # Players reach the pod stampede-0 at stampede-0.DOMAIN.
      - DOMAIN=example.org
      - STAMPEDE_LOG_FORMAT=json
      - STAMPEDE_METRICS_PORT=7462

secretGenerator:
  - name: stampede
    envs:
      - secrets.env
