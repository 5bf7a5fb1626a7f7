{{/* A service's variables, with only the secrets that it needs. Takes (list $ ROLE). */}}
{{- define "affray.environment" -}}
{{- $root := first . -}}
{{- $role := last . -}}
{{- $values := $root.Values -}}
{{- $own := get $values $role -}}
- {name: AFFRAY_HOST, value: {{ quote $values.listenHost }}}
- {name: AFFRAY_PORT, value: {{ quote $own.port }}}
- {name: AFFRAY_OPS_PORT, value: {{ quote $own.opsPort }}}
- {name: AFFRAY_LOG_LEVEL, value: {{ quote $values.logLevel }}}
- {name: AFFRAY_LOG_FORMAT, value: {{ quote $values.logFormat }}}
- {name: NUMBA_CACHE_DIR, value: /var/cache/affray}
{{- if $values.redis.bundled }}
{{ include "affray.secretVariable" (list $root "REDIS_PASSWORD" "redisPassword") }}
- name: AFFRAY_REDIS_URL
  value: redis://:$(REDIS_PASSWORD)@{{ include "affray.name" $root }}-redis:{{ $values.redis.port }}/0
{{- else }}
{{ include "affray.secretVariable" (list $root "AFFRAY_REDIS_URL" "redisUrl") }}
{{- end }}
{{ include "affray.secretVariable" (list $root "AFFRAY_LINK_SECRET" "linkSecret") }}
{{- if eq $role "zone" }}
- name: AFFRAY_ADVERTISE_HOST
  valueFrom:
    fieldRef: {fieldPath: status.podIP}
{{- else }}
{{ include "affray.secretVariable" (list $root "AFFRAY_TOKEN_SECRET" "tokenSecret") }}
{{- end }}
{{- if and (ne $role "gateway") $values.plugins.modules }}
- {name: AFFRAY_PLUGINS, value: {{ join "," $values.plugins.modules | quote }}}
{{- end }}
{{- if eq $role "admin" }}
{{ include "affray.secretVariable" (list $root "AFFRAY_ADMIN_TOKEN" "adminToken") }}
- name: AFFRAY_ADMIN_TOKENS
  valueFrom:
    secretKeyRef:
      name: {{ quote $values.secret.name }}
      key: {{ quote $values.secret.keys.adminTokens }}
      optional: true
- {name: AFFRAY_ISSUE_TOKENS, value: {{ quote $own.issueTokens }}}
{{- if $values.content.volume }}
- {name: AFFRAY_CONTENT_DIR, value: {{ printf "/pack/%s" $values.content.path | clean | quote }}}
{{- else if $values.content.path }}
- {name: AFFRAY_CONTENT_DIR, value: {{ quote $values.content.path }}}
{{- end }}
{{- end }}
{{- with $own.env }}
{{ toYaml . }}
{{- end }}
{{- end }}

{{/* A service's volumes by name, each with its path and source. Takes (list $ ROLE). */}}
{{- define "affray.volumes" -}}
{{- $role := last . -}}
{{- $values := (first .).Values -}}
tmp: {path: /tmp, source: {emptyDir: {sizeLimit: 64Mi}}}
{{- if ne $role "gateway" }}
# It outlives a container, so one that crashed comes back without compiling.
kernels: {path: /var/cache/affray, source: {emptyDir: {sizeLimit: 256Mi}}}
{{- with $values.plugins.volume }}
plugins: {path: /plugins, readOnly: true, source: {{ toJson . }}}
{{- end }}
{{- end }}
{{- if and (eq $role "admin") $values.content.volume }}
pack: {path: /pack, readOnly: true, source: {{ toJson $values.content.volume }}}
{{- end }}
{{- if and (not $values.redis.bundled) $values.redis.external.tlsSecret }}
redis-tls:
  path: /etc/affray/redis
  readOnly: true
  source: {secret: {secretName: {{ quote $values.redis.external.tlsSecret }}}}
{{- end }}
{{- end }}
