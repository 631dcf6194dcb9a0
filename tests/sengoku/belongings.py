from armies.models import ArmyList, StoredCatalogue
from armies.rules.catalogue import standard_catalogue
from core.engine.models import Game, Seat


def give_a_list_and_a_seat(player):
    catalogue = StoredCatalogue.store(standard_catalogue())
    army = ArmyList.objects.create(owner=player, built_on=catalogue, choices={})
    game = Game.objects.create(kind="test", format=1, state={})
    return army.pk, Seat.objects.create(game=game, number=0, side=0, player=player).pk


def holders(belongings):
    army, seat = belongings
    return {ArmyList.objects.get(pk=army).owner, Seat.objects.get(pk=seat).player}
