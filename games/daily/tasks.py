from games.common.jobs import enqueue, periodic
from games.daily import boards


@periodic(10)
def prepare_boards() -> None:
    if boards.prepare():
        enqueue(prepare_boards)
