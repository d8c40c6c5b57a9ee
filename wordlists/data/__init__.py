"""The bundled word lists. NOTICE gives their origins and terms."""
