"""Still pictures."""

__all__: list[str] = []
