import gc
import sys
from concurrent.futures import ProcessPoolExecutor

from codemods.indexer import read_api
from codemods.upstream import Api, History
from codemods.upstream.history import SHIPPED
from tools.mlir_sdk import RELEASES, fetch


def read_release(release: int) -> Api:
    gc.collect()
    prefix = fetch(release)
    api = read_api(str(release), prefix)
    print(f"read MLIR {release}", file=sys.stderr)
    for header, reason in api.unread_headers.items():
        print(f"  {header}: {reason}", file=sys.stderr)
    return api


def main() -> None:
    # Collecting while a release is read would double the time.
    with ProcessPoolExecutor(2, initializer=gc.disable) as pool:
        read = dict(zip(RELEASES, pool.map(read_release, RELEASES), strict=True))
    History().followed_by(read).save(SHIPPED)


if __name__ == "__main__":
    main()
