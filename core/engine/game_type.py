"""What a kind of game tells the engine, and the registry of those kinds."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from django.db.models import QuerySet
from django.forms import Form
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.functional import Promise

from core.accounts.forms import NameForm
from core.accounts.identity import current_player, find_player
from core.accounts.models import Player
from core.engine import endings, partners, seats, services
from core.engine.forms import MoveForm
from core.engine.freeing import free_if_asked
from core.engine.game import Rules
from core.engine.models import Game, Seat
from core.engine.passing import hand_to
from core.engine.personal import Participation
from core.engine.play_mode import PlayMode, play_mode_fields
from core.engine.presenter import Presenter
from core.offline.device import wants_copy
from core.text.messages import Message

Page = TypeVar("Page", bound=Presenter[Any])

RECENT_GAMES = 20
# In a query, it asks for the game itself, and not for the one that has taken over its address.
EARLIER = "pregame"


class GameType(Generic[Page]):
    """A game subclasses this, as a model does ModelAdmin, and passes an instance to `register`.

    It must set the attributes that have no default, and define `new_state` and `rematch_state`.
    """

    rules: Rules[Any, Any, Any]
    forms: Sequence[type[MoveForm[Any, Any]]]
    presenter: type[Page]
    title: str | Promise
    # How many players a side may have.
    most_seats = 1
    # What a player's download has of the game, and what deleting the player does to it.
    participation: type[Participation] = Participation
    # The namespace of its routes, the start of their paths, and the folder of its templates.
    # Kinds of game that have one prefix share their addresses: see `at_address`.
    namespace: str
    prefix: str
    templates: str
    # Changes to `routes.PATHS`, by name. None leaves a route out.
    paths: ClassVar[Mapping[str, str | None]] = {}
    # For a game with routes of its own, their module. It lists `routes(game_type)` among them.
    urlconf = ""
    # The tab of the masthead that its pages are under.
    tab = "games"
    # Games with lower numbers come first on the home page.
    order = 100

    @property
    def kind(self) -> str:
        return self.rules.kind

    @property
    def is_side_game(self) -> bool:
        """Whether it has an index of its own under another's tab, where a card leads to it."""
        return self.prefix != f"{self.tab}/"

    def template(self, name: str) -> list[str]:
        """The game's own template of that name, or else the engine's."""
        return [f"{self.templates}/{name}.html", f"engine/default/{name}.html"]

    # Finding games

    def present(self, game: Game, player: Player | None, is_copy: bool = False) -> Page:
        return self.presenter(self.rules, self.namespace, game, player, is_copy)

    def at_address(self, request: HttpRequest, field: str, value: str) -> str | None:
        """The `pk` or `spectator_key` of its game at an address, or None to leave that to the next kind."""
        return value

    def has_taken_over(self, request: HttpRequest, page: Presenter[Any]) -> bool:
        """Whether a game of this kind now has the address of `page`, which may be of any kind."""
        return False

    def games(self) -> QuerySet[Game]:
        """Those of this kind, with whatever its pages need from other tables."""
        return Game.objects.filter(kind=self.kind)

    def as_player(self, request: HttpRequest, game_id: str, lock: bool = False) -> Page:
        player = current_player(request)
        return self.present(seats.game_of(player, self.games(), game_id, lock), player, wants_copy(request))

    def as_spectator(self, key: str) -> Page:
        return self.present(get_object_or_404(Game, kind=self.kind, spectator_key=key), None)

    def pages_of(self, player: Player | None, most: int | None = None) -> list[Page]:
        """The player's games, newest first."""
        return [self.present(game, player) for game in seats.games_of(player, self.kind, most)]

    def home_pages(self, player: Player | None) -> list[Page]:
        return self.pages_of(player, RECENT_GAMES)

    def index_context(self, request: HttpRequest) -> dict[str, Any]:
        return {"pages": self.pages_of(find_player(request))}

    def rules_context(self) -> dict[str, Any]:
        """What the game's section of the rules page needs."""
        return {}

    # Starting a game

    def index_form(self, request: HttpRequest, data: QueryDict | None) -> Form | None:
        """The form that starts a game from the index page, if there is one."""
        return None

    def new_form(self, request: HttpRequest, data: QueryDict | None) -> Form:
        form = name_form(request, data)
        form.fields.update(play_mode_fields(computer=self.rules.computer is not None))
        return form

    def new_context(self, request: HttpRequest, form: Any) -> dict[str, Any]:
        return {}

    def new_state(self, request: HttpRequest, form: Any) -> Any:
        """The first state, from a valid form. It may raise Refused, or return None to show the form again."""
        raise NotImplementedError

    def new_seats(self, form: Any, host: Player) -> list[Seat]:
        return PlayMode(form).seats(host)

    def host_side(self, form: Any) -> int:
        return 0

    def create(self, request: HttpRequest, form: Any, state: Any, host: Player) -> HttpResponse:
        """Starts the game and sends its host there. It runs in a transaction, and may raise Refused."""
        mode, side = PlayMode(form), self.host_side(form)
        game = services.start(
            self.rules,
            state,
            self.new_seats(form, host),
            real_dice=mode.real_dice,
            one_device=mode.one_device,
            seed=(side, request.POST),
        )
        partners.open_seats(game, min(form.cleaned_data.get("team_size") or 1, self.most_seats))
        self.seat_player(request, form, game.sides[side][0])
        return redirect(f"{self.namespace}:game", game.pk)

    def seat_player(self, request: HttpRequest, form: Any, seat: Seat) -> None:
        """Takes what the host or an invited player gave in their form. It may raise Refused."""
        if "name" in form.cleaned_data:
            seats.name_seat(seat, form.cleaned_data["name"])

    # Invitations. Their `page` is a spectator's.

    def why_closed(self, page: Page, seat: Seat) -> Message | None:
        """The game's own reason why a free seat cannot be taken, though the game goes on."""
        return None

    def join_form(self, request: HttpRequest, data: QueryDict | None, page: Page, seat: Seat) -> Form:
        return name_form(request, data)

    def own_invitation(self, request: HttpRequest, seat: Seat) -> HttpResponse:
        """Answers a player who opens an invitation to their own game, or posts to it to free its seat."""
        free_if_asked(request, self.rules, seat, self.unseat)
        return redirect(f"{self.namespace}:game", seat.game_id)

    def unseat(self, seat: Seat) -> None:
        """Runs as a side's last seat is freed, to take out what it brought. It may raise Refused."""

    # Playing. Each hook that changes the game gets it locked.

    def forms_for(self, page: Page) -> Sequence[type[MoveForm[Any, Any]]]:
        return self.forms

    def page_context(self, request: HttpRequest, page: Page) -> dict[str, Any]:
        return {"log": page.read_log()[::-1]}

    def anchor(self, request: HttpRequest, page: Page) -> str:
        """Where the page opens after a post without scripts, such as "#game"."""
        return ""

    def after_move(self, page: Page) -> None:
        """Covers a shared device again. `page.game` is as the move left it, `page.seen` as it found it."""
        if page.game.holder is not None:
            hand_to(page.game, None)

    def abandon(self, request: HttpRequest, page: Page, answer: str) -> None:
        """Concedes if `answer` is "concede", and leaves any other to `endings.answer_abandon`."""
        if answer == "concede" and page.takes_both:
            endings.concede(page.game, page.acting_side)
        elif page.may_abandon:
            endings.answer_abandon(self.rules, page.game.pk, page.acting_side, answer, page.restartable)
            hand_to(page.game, None)

    # Rematches. Their `page` is the earlier game's.

    def rematch_state(self, page: Page) -> Any:
        raise NotImplementedError

    def rematch_seats(self, request: HttpRequest, page: Page) -> list[Seat]:
        return seats.seats_like(page.game)

    def start_rematch(self, request: HttpRequest, page: Page) -> Game:
        earlier, places = page.game, self.rematch_seats(request, page)
        own = next(n for n, seat in enumerate(places) if seat.player_id == current_player(request).pk)
        return services.start(
            self.rules,
            self.rematch_state(page),
            places,
            real_dice=earlier.real_dice,
            one_device=earlier.one_device,
            seed=(own if places[own].side is None else places[own].side, request.POST),
        )

    def join_rematch(self, page: Page, game: Game) -> None:
        """Runs for each player who asks for the rematch, or goes to it."""


def name_form(request: HttpRequest, data: QueryDict | None) -> NameForm:
    player = find_player(request)
    return NameForm(data, initial={"name": player.name if player else ""}, use_required_attribute=False)


_registry: dict[str, GameType[Any]] = {}


def register(game_type: GameType[Any]) -> None:
    """Call it from the `ready` of the game's app."""
    _registry[game_type.kind] = game_type


def game_types() -> list[GameType[Any]]:
    """In the order of their apps in INSTALLED_APPS."""
    return list(_registry.values())


def in_order() -> list[GameType[Any]]:
    return sorted(game_types(), key=lambda each: each.order)


def sharing(prefix: str) -> list[GameType[Any]]:
    """The kinds of game under a prefix, in the order in which they are asked for an address."""
    return [each for each in in_order() if each.prefix == prefix]


def type_of(game: Game) -> GameType[Any]:
    return _registry[game.kind]


def participations(player: Player) -> list[Participation]:
    """The player's part in each of their games, oldest first."""
    games = Game.objects.filter(pk__in=player.seats.values("game")).order_by("created", "pk")
    return [type_of(game).participation(type_of(game).present(game, None), player) for game in games]
