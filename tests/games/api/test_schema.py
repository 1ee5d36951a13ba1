from io import StringIO

import pytest
import schemathesis
from django.core.management import call_command
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode, checks

from games.api.views import openapi_schema
from tests.support import dailies

EXAMPLES_PER_ROUTE = 6


def test_the_schema_is_valid_and_is_made_without_warnings(client, db):
    call_command("spectacular", "--validate", "--fail-on-warn", stdout=StringIO())
    assert client.get("/api/v1/schema/").json()["openapi"] == "3.1.0"


@pytest.mark.usefixtures("monday")
def test_generated_requests_get_documented_replies(live_server, api, known_line):
    dailies.solved_board()
    game, race = api.start(), api.post("races/", 201, mode="simultaneous")
    checks.load_all_checks()
    # With no worker up, 503 is a right answer. A 500 is not documented, so it fails the first.
    wanted = checks.CHECKS.get_by_names(
        ["status_code_conformance", "content_type_conformance", "response_schema_conformance"]
    )

    @settings(
        max_examples=EXAMPLES_PER_ROUTE, phases=[Phase.generate], suppress_health_check=HealthCheck
    )
    @given(st.data())
    def try_route(operation, data):
        mode = data.draw(st.sampled_from(GenerationMode))
        case = data.draw(operation.as_strategy(generation_mode=mode))
        # Made-up ids would get no further than a 404.
        if "id" in case.path_parameters:
            case.path_parameters["id"] = (race if "races" in operation.path else game)["id"]
        if "date" in case.path_parameters and data.draw(st.booleans()):
            case.path_parameters |= {"variant": "adelaide", "date": str(dailies.MONDAY)}
        case.call_and_validate(base_url=live_server.url, headers=api.headers, checks=wanted)

    for found in schemathesis.openapi.from_dict(openapi_schema()).get_all_operations():
        try_route(found.ok())
