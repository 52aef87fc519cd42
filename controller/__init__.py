"""The wiring: table file, journal, MQTT, web pages, test mode and command line."""
