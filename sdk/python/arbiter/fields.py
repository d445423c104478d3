"""The text of most games' views: key=value words, where a value may be a list with commas."""


class Fields(dict[str, str]):
    def __init__(self, text: str):
        super().__init__(word.split("=", 1) for word in text.split())

    def texts(self, key: str) -> list[str]:
        return self[key].split(",") if self[key] else []
