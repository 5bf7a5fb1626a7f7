from clients.vectors.make import FOLDER, MAKERS, render

for name in MAKERS:
    (FOLDER / name).write_text(render(name), encoding="utf-8", newline="\n")
