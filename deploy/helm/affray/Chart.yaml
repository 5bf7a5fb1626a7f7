apiVersion: v2
name: affray
description: Server-authoritative combat backend for action MMOs
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.27.0-0"
