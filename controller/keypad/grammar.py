"""Turns keys into an input, knowing only the public state. See docs/number-pad.md."""

import re
from enum import Enum, auto
from typing import NoReturn, TypeAlias

from controller.keypad import codes
from controller.keypad.keys import DIGITS, ENTER, Keys, Mistake
from controller.table.play import Message
from engine.game import AnyGame


class Request(Enum):
    """What a dealer can ask for that is no input of the engine's."""

    NEXT = auto()
    DISMISS_QUESTION = auto()
    PAIR = auto()


Command: TypeAlias = Message | Request

_AMOUNT = DIGITS + "."


def read_command(keys: Keys, game: AnyGame, state: Message) -> Command:
    """Raises Unfinished or Mistake."""
    first = keys.peek("")
    if first in DIGITS:
        return _card_dealt(keys, state) if game.deck else _landing(keys, game)
    if first == ENTER:
        return Request.NEXT
    menus = {"+": _seats, "*": _action, "-": _repair, "/": _stake, ".": _guess}
    return keys.choose(menus, "")(keys, game, state)


def _refuse(keys: Keys, reason: str) -> NoReturn:
    """Say why at once, but use up the keys to the Enter, or they would pass for a new command."""
    keys.entered(_AMOUNT, reason)
    raise Mistake(reason)


def _amount(keys: Keys, hint: str) -> str:
    if not re.fullmatch(r"\d*\.?\d+", amount := keys.entered(_AMOUNT, hint)):
        raise Mistake("Type an amount, such as 25 or 2.5")
    return amount


def _card(keys: Keys) -> str:
    keys.keep_secret()
    hint = "Rank 1 to 13, then the suit: / ♣  * ♦  - ♥  + ♠"
    rank = keys.run_of(DIGITS, hint)
    suit = keys.choose(codes.SUITS, hint)
    if rank not in codes.RANKS:
        raise Mistake(f"No such card. {hint}")
    return codes.RANKS[rank] + suit


def _card_dealt(keys: Keys, state: Message) -> Message:
    if state["unread"]:
        return {"type": "correct", "index": state["unread"], "card": _card(keys)}
    return {"type": "card", "card": _card(keys)}


def _landing(keys: Keys, game: AnyGame) -> Message:
    if game.sensor == "dice":
        dice = keys.entered(DIGITS, "Both dice, then Enter")
        if not re.fullmatch("[1-6]{2}", dice):
            raise Mistake("Type two dice, each from 1 to 6")
        return {"type": "roll", "dice": list(dice)}
    if game.sensor == "roulette":
        return {"type": "spin", "stop": keys.entered(DIGITS, "The number, then Enter")}
    typed = keys.entered(DIGITS, f"The symbol, then Enter. {codes.menu(codes.SYMBOLS)}")
    return {"type": "spin", "stop": codes.SYMBOLS.get(typed, typed)}


def _guess(keys: Keys, game: AnyGame, state: Message) -> Message:
    guesses = state["question"] and state["question"]["guesses"]
    if not guesses:
        _refuse(keys, "There is no guess to accept")
    guess: Message = guesses[0]
    called = guess.get("stop") or "{} and {}".format(*guess["dice"])
    return keys.choose({ENTER: guess}, f"Enter accepts {called}")


def _seats(keys: Keys, game: AnyGame, state: Message) -> Message:
    dealt_in = {seat["seat"] for seat in state["seats"] if seat["in"]}
    if state["waiting"] and not state["hands"]:
        # The waiting cards are shared out at once, so every seat has to be named first.
        typed = keys.entered(DIGITS, "Every seat that is in, then Enter")
        return {"type": "seats", "in": sorted({codes.SEATS[key] for key in typed})}
    seat = keys.choose(codes.SEATS, "Which seat comes in, or sits out?")
    return {"type": "seats", "in": sorted(dealt_in ^ {seat})}


def _action(keys: Keys, game: AnyGame, state: Message) -> Message:
    offered = {offer["action"] for offer in state["actions"]}
    actions = {k: name for k, name in codes.ACTIONS.get(game.name, {}).items() if name in offered}
    if not actions:
        reason = "No seat has a choice to make now"
        keys.peek(reason)  # The choice's digit must not begin a card.
        raise Mistake(reason)
    action = keys.choose(actions, codes.menu(actions))
    offers = [offer for offer in state["actions"] if offer["action"] == action]
    offer = offers[0]
    if len(offers) > 1:
        by_key = {str(each["seat"] % 10): each for each in offers}
        offer = keys.choose(by_key, f"Which seat? {' '.join(by_key)}")
    act = {"type": "act", "action": action, "seat": offer["seat"]}
    if action == "raise":
        hint = f"The seat's total, {offer['min']} or more, then Enter"
        act["amount"] = offer["min"] if keys.peek(hint) == ENTER else _amount(keys, hint)
    return act


def _stake(keys: Keys, game: AnyGame, state: Message) -> Message:
    if len(game.spots) > codes.MOST_SPOTS:
        _refuse(keys, "This game takes stakes on the console. It plays without them")
    seat = keys.choose(codes.SEATS, "Which seat?")
    if not game.spots:
        return {"type": "sit", "seat": seat, "stack": _amount(keys, "Its stack, then Enter")}
    spots = {str(number): spot for number, spot in enumerate(game.spots, start=1)}
    spot = keys.choose(spots, codes.menu(spots)) if len(spots) > 1 else spots["1"]
    amount = _amount(keys, "The stake, then Enter")
    return {"type": "bet", "seat": seat, "spot": spot, "amount": amount}


def _repair(keys: Keys, game: AnyGame, state: Message) -> Command:
    repairs = codes.CARD_REPAIRS if game.deck else codes.LAYOUT_REPAIRS
    match keys.choose(repairs, codes.menu(repairs)):
        case "misread" if game.deck:
            return {"type": "correct", "index": _index(keys, state), "card": _card(keys)}
        case "misread":
            return _landing(keys, game) | {"type": "correct"}
        case "extra card":
            return {"type": "discard", "index": _index(keys, state)}
        case "missed card":
            return {"type": "insert", "index": _index(keys, state), "card": _card(keys)}
        case "no result" if state["question"]:
            return Request.DISMISS_QUESTION
        case "misdeal" | "no result":
            if not state["under_way"]:
                raise Mistake("No round is under way")
            return {"type": "void"}
        case "retract last":
            if state["under_way"] or not state["last"]:
                _refuse(keys, "The last result can be retracted between rounds")
            return keys.choose(
                {ENTER: {"type": "void"}}, f"Enter retracts {state['last']['headline']}"
            )
        case "shuffle":
            return {"type": "shuffle"}
    return Request.PAIR


def _index(keys: Keys, state: Message) -> int:
    """Enter takes the latest card, and each - before it steps one card back."""
    for card in reversed(state["cards"]):
        hint = f"{card['to']}'s {_shown(card['card'])}? Enter, or - for the card before"
        if keys.choose({ENTER: True, "-": False}, hint):
            return int(card["index"])
    _refuse(keys, "There is no such card")


def _shown(face: str | None) -> str:
    if face is None or face == "??":
        return "unread card" if face else "face-down card"
    return face[0].replace("T", "10") + {"c": "♣", "d": "♦", "h": "♥", "s": "♠"}[face[1]]
