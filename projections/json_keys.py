"""A projection's field names are its JSON keys, and so are promised. This marks one that is not."""

NOT_IN_JSON = {"in_json": False}
