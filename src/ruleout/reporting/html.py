"""Self-contained pages. Whatever is put into a template is escaped."""

from base64 import b64encode

from jinja2 import Environment, PackageLoader, StrictUndefined


def render(template: str, **values: object) -> str:
    environment = Environment(
        loader=PackageLoader("ruleout.reporting"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
    )
    return environment.get_template(template).render(**values)


def embedded(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"
