repo:
  namespace: saltation
  api: v2.0
