# Set each image and HOVERSHELL_PUBLIC_URL, and make the two secrets, as docs/deployment.md says.
# Then: kubectl apply -f deploy/kubernetes-cluster.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: hovershell
data:
  # The page's address, such as http://play.example.com/, and the Service's SSH port.
  HOVERSHELL_PUBLIC_URL: ""
  HOVERSHELL_PUBLIC_SSH: ":22"
---
# It has the name of the claim in kubernetes.yaml, so that server's data becomes the home's.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: hovershell
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 2Gi}}
---
# The database. It takes no connections, so its upgrade drops nobody.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: hovershell-home
spec:
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app: hovershell-cluster, part: home}
  template:
    metadata:
      labels: {app: hovershell-cluster, part: home}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      # Longer than a round, which a node finishes when the next release has other rules.
      terminationGracePeriodSeconds: 660
      securityContext:
        {runAsNonRoot: true, runAsUser: 65532, runAsGroup: 65532, fsGroup: 65532, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: hovershell
          image: registry.example.com/hovershell:latest
          envFrom:
            - configMapRef: {name: hovershell}
          env:
            - name: NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: hovershell-nats, key: password}}
            - {name: HOVERSHELL_NATS, value: "nats://hovershell:$(NATS_PASSWORD)@hovershell-nats:4222"}
            - name: HOVERSHELL_NODE
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - {name: HOVERSHELL_HOME, value: "true"}
            - {name: HOVERSHELL_ROLE, value: rooms}
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /healthz, port: http}
          resources: {requests: {cpu: 500m, memory: 256Mi}, limits: {memory: 1Gi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - {name: data, persistentVolumeClaim: {claimName: hovershell}}
---
# A new pod is ready before an old one is stopped, and hands its rooms over.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: hovershell-rooms
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  minReadySeconds: 5
  selector:
    matchLabels: {app: hovershell-cluster, part: rooms}
  template:
    metadata:
      labels: {app: hovershell-cluster, part: rooms}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      # Longer than a round, which a node finishes when the next release has other rules.
      terminationGracePeriodSeconds: 660
      securityContext:
        {runAsNonRoot: true, runAsUser: 65532, runAsGroup: 65532, fsGroup: 65532, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: hovershell
          image: registry.example.com/hovershell:latest
          envFrom:
            - configMapRef: {name: hovershell}
          env:
            - name: NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: hovershell-nats, key: password}}
            - {name: HOVERSHELL_NATS, value: "nats://hovershell:$(NATS_PASSWORD)@hovershell-nats:4222"}
            - name: HOVERSHELL_NODE
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - {name: HOVERSHELL_ROLE, value: rooms}
          ports:
            - {name: http, containerPort: 8080}
          readinessProbe:
            httpGet: {path: /healthz, port: http}
          resources: {requests: {cpu: 500m, memory: 256Mi}, limits: {memory: 1Gi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
          volumeMounts:
            - {name: data, mountPath: /data}
      volumes:
        - {name: data, emptyDir: {}}
---
# The players' connections.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: hovershell-edge
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  minReadySeconds: 5
  selector:
    matchLabels: {app: hovershell-cluster, part: edge}
  template:
    metadata:
      labels: {app: hovershell-cluster, part: edge}
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      # Longer than the sleep and the drain.
      terminationGracePeriodSeconds: 220
      securityContext:
        {runAsNonRoot: true, runAsUser: 65532, runAsGroup: 65532, fsGroup: 65532, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: hovershell
          image: registry.example.com/hovershell:latest
          envFrom:
            - configMapRef: {name: hovershell}
          env:
            - name: NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: hovershell-nats, key: password}}
            - {name: HOVERSHELL_NATS, value: "nats://hovershell:$(NATS_PASSWORD)@hovershell-nats:4222"}
            - name: HOVERSHELL_NODE
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - {name: HOVERSHELL_ROLE, value: edge}
            - {name: HOVERSHELL_DRAIN, value: 3m}
          ports:
            - {name: ssh, containerPort: 2222}
            - {name: http, containerPort: 8080}
          # Not /healthz, which fails on every edge at once while the home is away.
          readinessProbe:
            tcpSocket: {port: http}
          # It goes on taking newcomers until the load balancer has stopped sending them.
          lifecycle:
            preStop: {sleep: {seconds: 20}}
          resources: {requests: {cpu: 500m, memory: 256Mi}, limits: {memory: 1Gi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: keys, mountPath: /data/ssh_host_ed25519_key, subPath: ssh_host_ed25519_key}
            - {name: keys, mountPath: /data/ssh_host_ecdsa_key, subPath: ssh_host_ecdsa_key}
            - {name: keys, mountPath: /data/ssh_host_rsa_key, subPath: ssh_host_rsa_key}
      volumes:
        - {name: data, emptyDir: {}}
        - {name: keys, secret: {secretName: hovershell-host-keys, defaultMode: 0440}}
---
apiVersion: v1
kind: Service
metadata:
  name: hovershell
spec:
  type: LoadBalancer
  # Keeps players' addresses, which bans and per-address limits go by.
  externalTrafficPolicy: Local
  selector: {app: hovershell-cluster, part: edge}
  ports:
    - {name: ssh, port: 22, targetPort: ssh}
    - {name: http, port: 80, targetPort: http}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: hovershell-nats
data:
  nats.conf: |
    server_name: $POD
    listen: "0.0.0.0:4222"
    http: "0.0.0.0:8222"
    authorization { user: hovershell, password: $QUOTED_PASSWORD }
    # By default NATS syncs every two minutes, and a power cut would undo results that players have seen.
    jetstream { store_dir: "/data", sync_interval: always }
    cluster {
      name: hovershell
      listen: "0.0.0.0:6222"
      routes: [$ROUTE_0, $ROUTE_1, $ROUTE_2]
      authorization { user: route, password: $QUOTED_PASSWORD }
    }
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: hovershell-nats
spec:
  serviceName: hovershell-nats
  replicas: 3
  # None is healthy until two have met.
  podManagementPolicy: Parallel
  selector:
    matchLabels: {app: hovershell-cluster, part: nats}
  template:
    metadata:
      labels: {app: hovershell-cluster, part: nats}
    spec:
      automountServiceAccountToken: false
      securityContext:
        {runAsNonRoot: true, runAsUser: 65532, runAsGroup: 65532, fsGroup: 65532, seccompProfile: {type: RuntimeDefault}}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: hovershell-cluster, part: nats}
      containers:
        - name: nats
          image: nats:2.14-alpine
          args: [--config, /etc/hovershell/nats.conf]
          env:
            - name: POD
              valueFrom: {fieldRef: {fieldPath: metadata.name}}
            - name: NATS_PASSWORD
              valueFrom: {secretKeyRef: {name: hovershell-nats, key: password}}
            # NATS parses a variable's value, and would take a password such as 12ab for a number.
            - {name: QUOTED_PASSWORD, value: '"$(NATS_PASSWORD)"'}
            - {name: ROUTE_0, value: '"nats://route:$(NATS_PASSWORD)@hovershell-nats-0.hovershell-nats:6222"'}
            - {name: ROUTE_1, value: '"nats://route:$(NATS_PASSWORD)@hovershell-nats-1.hovershell-nats:6222"'}
            - {name: ROUTE_2, value: '"nats://route:$(NATS_PASSWORD)@hovershell-nats-2.hovershell-nats:6222"'}
          readinessProbe:
            httpGet: {path: /healthz, port: 8222}
          resources: {requests: {cpu: 250m, memory: 256Mi}}
          securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
          volumeMounts:
            - {name: data, mountPath: /data}
            - {name: config, mountPath: /etc/hovershell}
      volumes:
        - {name: config, configMap: {name: hovershell-nats}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 2Gi}}
---
apiVersion: v1
kind: Service
metadata:
  name: hovershell-nats
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: hovershell-cluster, part: nats}
  ports:
    - {name: client, port: 4222}
    - {name: route, port: 6222}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: hovershell-nats
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: hovershell-cluster, part: nats}
---
# Whoever reaches NATS controls the arcade.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: hovershell-nats
spec:
  podSelector:
    matchLabels: {app: hovershell-cluster, part: nats}
  ingress:
    - from:
        - podSelector:
            matchLabels: {app: hovershell-cluster}
