"""The only code that touches machine or esp32."""
