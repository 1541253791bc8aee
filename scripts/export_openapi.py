"""Write openapi/openapi.json and, unless it breaks the released contract, add to that too."""

import json
import sys
import tempfile
from pathlib import Path

from hearts_service import logs
from hearts_service.app import create_app, store_of
from hearts_service.settings import Settings
from scripts.compatibility import breaks, contract

EXPORT = Path(__file__).parents[1] / "openapi/openapi.json"
RELEASED = EXPORT.with_name("released.json")


def served_document():
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(data_dir=Path(folder)))
        document = app.test_client().get("/openapi.json").get_data()
        store_of(app).close()
    return json.loads(document)


if __name__ == "__main__":
    logs.configure("ERROR")
    document = served_document()
    EXPORT.write_text(json.dumps(document, indent=1, ensure_ascii=False) + "\n", "utf-8")
    current = contract(document)
    if found := list(breaks(json.loads(RELEASED.read_bytes()), current)):
        sys.exit("\n".join(["This would break released clients:", *found]))
    lines = (f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in sorted(current.items()))
    RELEASED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
