# Set image and HOVERSHELL_PUBLIC_URL, then: kubectl apply -f deploy/kubernetes.yaml
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: hovershell
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 2Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: hovershell
spec:
  # Rooms live in one process, and a data folder serves one server at a time.
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app: hovershell
  template:
    metadata:
      labels:
        app: hovershell
    spec:
      # Or this Service's name would put HOVERSHELL_* variables in the pod.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: hovershell
          image: registry.example.com/hovershell:latest
          env:
            - name: HOVERSHELL_DRAIN
              value: 30s
            # Put the page's address here, such as http://play.example.com/. A browser
            # tells which address it used, but a terminal would invite friends to the pod's.
            - name: HOVERSHELL_PUBLIC_URL
              value: ""
            # The Service's port.
            - name: HOVERSHELL_PUBLIC_SSH
              value: ":22"
          ports:
            - name: ssh
              containerPort: 2222
            - name: http
              containerPort: 8080
          # Not /healthz: it fails while the disk is full, when play goes on.
          readinessProbe:
            tcpSocket:
              port: http
          resources:
            requests:
              cpu: 500m
              memory: 256Mi
            limits:
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: data
              mountPath: /data
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: hovershell
---
apiVersion: v1
kind: Service
metadata:
  name: hovershell
spec:
  type: LoadBalancer
  # Keeps players' addresses, which bans and per-address limits go by.
  externalTrafficPolicy: Local
  selector:
    app: hovershell
  ports:
    - name: ssh
      port: 22
      targetPort: ssh
    - name: http
      port: 80
      targetPort: http
