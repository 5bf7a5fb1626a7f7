{{- $monitoring := .Values.monitoring }}
{{- $metadata := include "affray.metadata" (list $ "monitoring") | fromYaml }}
{{- $_ := merge $metadata.labels $monitoring.labels }}
{{- if $monitoring.podMonitor }}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: affray
      app.kubernetes.io/instance: {{ quote .Release.Name }}
  podMetricsEndpoints:
    - {port: ops, path: /metrics, interval: 15s}
{{- end }}
{{- if $monitoring.rules }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- toYaml $metadata | nindent 2 }}
spec:
  {{- /* Each release watches its own namespace, or one that is up would hide one that is gone. */}}
  {{- .Files.Get "files/alerts.yaml" | replace "namespace=~\".*\"" (printf "namespace=%q" .Release.Namespace) | nindent 2 }}
{{- end }}
{{- if $monitoring.dashboard }}
{{- $_ := set $metadata.labels "grafana_dashboard" "1" }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- toYaml $metadata | nindent 2 }}
data:
  affray.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
