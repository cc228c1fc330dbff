"""Questions as a QTI 1.2 package of essay items, each with its passage inside it."""

import hashlib
import io
import zipfile

from qgen.sheets.markup import fill
from qgen.sheets.sheet import Sheet


def write(sheet: Sheet) -> bytes:
    # Canvas overwrites a quiz that has the same identifier, so different sheets must not share one.
    content = repr((sheet.title, [(item.question.id, item.text) for item in sheet.items]))
    quiz = f"qgen_{hashlib.sha256(content.encode()).hexdigest()[:24]}"
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as package:
        for name, template in (("imsmanifest.xml", "manifest.xml"), (f"{quiz}/{quiz}.xml", "quiz.xml")):
            package.writestr(zipfile.ZipInfo(name), fill(template, sheet=sheet, quiz=quiz), zipfile.ZIP_DEFLATED)
    return out.getvalue()
