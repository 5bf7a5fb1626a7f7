{{- range $role, $ingress := dict "gateway" .Values.ingress "admin" .Values.adminIngress }}
{{- if $ingress.enabled }}
{{- if and (eq $role "admin") $.Values.networkPolicy.enabled (not $.Values.networkPolicy.adminFrom) }}
{{- fail "adminIngress needs its controller in networkPolicy.adminFrom" }}
{{- end }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "affray.metadata" (list $ $role) | nindent 2 }}
  annotations: {{ toJson $ingress.annotations }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with $ingress.tlsSecret }}
  tls:
    - {hosts: [{{ quote $ingress.host }}], secretName: {{ quote . }}}
  {{- end }}
  rules:
    - host: {{ quote $ingress.host }}
      http:
        paths:
          {{- if eq $role "gateway" }}
          - path: /v1/play
            pathType: Exact
          {{- else }}
          - path: /
            pathType: Prefix
          {{- end }}
            backend:
              service:
                name: {{ include "affray.name" $ }}-{{ $role }}
                port: {name: http}
{{- end }}
{{- end }}
