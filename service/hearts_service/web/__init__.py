"""HTTP plumbing: reading requests, writing answers, and the OpenAPI document."""
