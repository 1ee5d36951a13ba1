from games.common.jobs import enqueue, periodic
from games.reminders import sending


@periodic(60)
def send_reminders() -> None:
    if sending.send_due():
        enqueue(send_reminders)
