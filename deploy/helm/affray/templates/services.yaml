{{- range $role := list "gateway" "admin" }}
{{- $own := get $.Values $role }}
---
apiVersion: v1
kind: Service
metadata:
  {{- include "affray.metadata" (list $ $role) | nindent 2 }}
  annotations: {{ toJson $own.service.annotations }}
spec:
  type: {{ $own.service.type }}
  selector:
    {{- include "affray.selector" (list $ $role) | nindent 4 }}
  ports:
    - {name: http, port: {{ $own.port }}, targetPort: main}
{{- end }}
---
# For scrapers that find targets by DNS. Gateways find a zone's own server through its lease.
apiVersion: v1
kind: Service
metadata:
  {{- include "affray.metadata" (list $ "zone") | nindent 2 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    {{- include "affray.selector" (list $ "zone") | nindent 4 }}
  ports:
    - {name: ops, port: {{ .Values.zone.opsPort }}, targetPort: ops}
