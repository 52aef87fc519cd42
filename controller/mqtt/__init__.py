"""The MQTT side: the connection, the outbox, the signs' feed and the embedded broker."""
