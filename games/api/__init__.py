"""What spans the HTTP API of docs/api.md: its root, its guards and its errors."""
