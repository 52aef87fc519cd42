"""Card shoes: a barcode scanner or an NFC reader sees each card leave."""
