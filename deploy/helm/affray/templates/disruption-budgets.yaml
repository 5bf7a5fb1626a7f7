{{- range $role := list "gateway" "zone" "admin" }}
{{- with (get $.Values $role).disruptionBudget }}
{{- if .enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "affray.metadata" (list $ $role) | nindent 2 }}
spec:
  maxUnavailable: {{ toJson .maxUnavailable }}
  selector:
    matchLabels:
      {{- include "affray.selector" (list $ $role) | nindent 6 }}
{{- end }}
{{- end }}
{{- end }}
