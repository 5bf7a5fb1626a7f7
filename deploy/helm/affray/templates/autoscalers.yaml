{{- range $role := list "gateway" "zone" "admin" }}
{{- $own := get $.Values $role }}
{{- with $own.autoscaling }}
{{- if .enabled }}
{{- if gt (int .minReplicas) (int .maxReplicas) }}
{{- fail (printf "%s.autoscaling.minReplicas is above maxReplicas" $role) }}
{{- end }}
{{- if not (dig "requests" "cpu" "" $own.resources) }}
{{- fail (printf "%s.autoscaling needs %s.resources.requests.cpu" $role $role) }}
{{- end }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  {{- include "affray.metadata" (list $ $role) | nindent 2 }}
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: {{ include "affray.name" $ }}-{{ $role }}
  minReplicas: {{ .minReplicas }}
  maxReplicas: {{ .maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ .cpuPercent }}}
  behavior:
    # Players and zones stay where they are, so a new pod relieves the others only slowly.
    scaleUp:
      stabilizationWindowSeconds: 60
      policies:
        - {type: Pods, value: 2, periodSeconds: 120}
    # Each pod that goes is a pause for its players.
    scaleDown:
      stabilizationWindowSeconds: 900
      policies:
        - {type: Pods, value: 1, periodSeconds: 300}
{{- end }}
{{- end }}
{{- end }}
