#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image. Students' code will run as another
# user, who must be able to read the virtual environment; the kit therefore stays in source/.
set -euo pipefail
root="${CARDLAB_AUTOGRADER_ROOT:-/autograder}"
chmod go-rwx "$root/source"
umask 022

if ! python3 -m venv "$root/venv"; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes python3 python3-venv
    python3 -m venv --clear "$root/venv"
fi
python="$root/venv/bin/python"

# Students may use what only a current Python has, and the base image's is years older.
# uv fetches the version that the workbench runs.
current=3.14
install_current() {
    export UV_PYTHON_INSTALL_DIR="$root/python"
    "$python" -m pip install --no-cache-dir --target "$root/uv" uv &&
        "$root/uv/bin/uv" python install --no-bin --no-cache "$current" &&
        newer="$("$root/uv/bin/uv" python find --managed-python --no-project --system "$current")" &&
        chmod -R go+rX,go-w "$root/python"
}
if "$python" -c "import sys; sys.exit(sys.version_info >= (${current/./, }))"; then
    if install_current; then
        "$newer" -m venv --clear "$root/venv"
    else
        echo "WARNING: Python $current could not be installed, so work is marked on" \
            "$("$python" --version). Work that needs a newer one is flagged in each run's output." \
            "Build the autograder again to try once more." >&2
    fi
    rm -rf "$root/uv"
fi
"$python" -c 'import sys
if sys.version_info < (3, 10):
    sys.exit("cardlab needs Python 3.10 or later; choose Ubuntu 22.04 or later as the base image.")'
"$python" -m pip install --no-cache-dir --requirement "$root/source/requirements.txt"

packages="$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')"
cp -R "$root/source/cardlab" "$packages/"
# Importing the grader now makes a broken installation fail here, and not on a student's upload.
"$python" -I -c 'import cardlab.publish.gradescope.autograde'
chmod -R go+rX,go-w "$root/venv"
chmod go+x "$root"
