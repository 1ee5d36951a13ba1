from games.accounts import deletion, downloads
from games.common.jobs import periodic


@periodic(5)
def make_downloads() -> None:
    downloads.make_next()


@periodic(15)
def delete_departed() -> None:
    deletion.delete_departed()
