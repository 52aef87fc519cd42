"""The pages, the WebSocket that feeds them, and the HTTP API."""
