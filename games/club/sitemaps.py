from django.contrib.sitemaps import Sitemap

from games.common.offered import offered_variants


class Pages(Sitemap):
    """The pages worth finding: the home page, and each game's rules and lesson."""

    def items(self) -> list[str]:
        keys = [variant.key for variant in offered_variants()]
        return ["/", *(f"/{kind}/{key}/" for key in keys for kind in ("rules", "learn"))]

    def location(self, item: str) -> str:
        return item
