"""Every route that the app registers, so that a new one is tested without being named."""

from itertools import product

from werkzeug.routing import AnyConverter, IntegerConverter


def addresses(app, method, ids):
    """Each route that takes `method`, with every choice of word and each of `ids` in it."""
    build = app.url_map.bind("localhost").build
    for rule in app.url_map.iter_rules():
        if method in rule.methods:
            options = {name: _values(name, each, ids) for name, each in rule._converters.items()}
            for values in product(*options.values()):
                yield build(rule.endpoint, dict(zip(options, values, strict=True)), method)


def _values(name, converter, ids):
    if isinstance(converter, AnyConverter):
        return sorted(converter.items)
    if isinstance(converter, IntegerConverter):
        return ids if name == "id" else [0]
    return ["icon.svg"]


def fetch(caller, address):
    """The answer's text or, of a stream, its first event."""
    with caller.http.get(address) as response:
        assert response.status_code < 500, address
        if response.mimetype != "text/event-stream":
            return response.data.decode(errors="replace")
        return next(each for each in response.response if each.startswith(b"event:")).decode()
