{{/* Short enough for a suffix, and for the hash in a StatefulSet's pod labels. */}}
{{- define "affray.name" -}}
{{- $name := contains "affray" .Release.Name | ternary .Release.Name (printf "%s-affray" .Release.Name) | replace "." "-" -}}
{{- if gt (len $name) 42 -}}
{{- printf "%s-%s" (trunc 33 $name | trimSuffix "-") (sha256sum $name | trunc 8) -}}
{{- else -}}
{{- $name -}}
{{- end -}}
{{- end }}

{{/* This and the next take (list $ COMPONENT). */}}
{{- define "affray.selector" -}}
app.kubernetes.io/name: affray
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end }}

{{- define "affray.metadata" -}}
{{- $root := first . -}}
name: {{ include "affray.name" $root }}-{{ last . }}
namespace: {{ $root.Release.Namespace | quote }}
labels:
  {{- include "affray.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ $root.Release.Service }}
{{- end }}

{{- define "affray.image" -}}
{{- with .Values.image -}}
{{- if .digest -}}
{{ .repository }}@{{ .digest }}
{{- else -}}
{{ .repository }}:{{ .tag | default $.Chart.AppVersion }}
{{- end -}}
{{- end -}}
{{- end }}

{{/* What every pod has. Takes (list $ ITS_VALUES USER_ID). */}}
{{- define "affray.pod" -}}
{{- $user := last . -}}
automountServiceAccountToken: false
# Or a Service named affray-gateway would set AFFRAY_GATEWAY_PORT and the like among the settings.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: {{ $user }}
  runAsGroup: {{ $user }}
  fsGroup: {{ $user }}
  fsGroupChangePolicy: OnRootMismatch
  seccompProfile: {type: RuntimeDefault}
{{- with (first .).Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- range $field, $value := pick (index . 1) "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{- if $value }}
{{ $field }}: {{ toJson $value }}
{{- end }}
{{- end }}
{{- end }}

{{- define "affray.containerSecurity" -}}
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
capabilities: {drop: [ALL]}
{{- end }}

{{/* A variable from the Secret. Takes (list $ VARIABLE NAME_IN_SECRET_KEYS). */}}
{{- define "affray.secretVariable" -}}
{{- $secret := (first .).Values.secret -}}
- name: {{ index . 1 }}
  valueFrom:
    secretKeyRef: {name: {{ quote $secret.name }}, key: {{ get $secret.keys (last .) | quote }}}
{{- end }}
