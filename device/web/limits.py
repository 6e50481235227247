"""How much the server takes from the network. docs/reference.md lists these."""

MAX_UPLOAD_BYTES = 30 * 2**20
MAX_JSON_BYTES = 256 * 2**10
# JSON's escapes can treble the bytes of a spellbook.
MAX_SPELLBOOK_BYTES = 3 * 2**20
MAX_STREAMS = 48
MAX_PAGE_SIZE = 100_000
