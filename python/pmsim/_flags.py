"""The bits of the `buttons` and `events` arrays. They are spelt out for editors and type checkers."""

import enum


class Button(enum.IntFlag):
    """What a player holds."""

    jump = enum.auto()
    duck = enum.auto()
    use = enum.auto()
    attack = enum.auto()
    forward = enum.auto()
    back = enum.auto()
    moveleft = enum.auto()
    moveright = enum.auto()
    run = enum.auto()
    sprint = enum.auto()
    prone = enum.auto()
    leanleft = enum.auto()
    leanright = enum.auto()
    speed = enum.auto()
    walk = enum.auto()


class Event(enum.IntFlag):
    """What happened in a frame. `breakage` is the trace's `break`."""

    jump = enum.auto()
    longjump = enum.auto()
    bhop_cap = enum.auto()
    jumpbug = enum.auto()
    land = enum.auto()
    edgebug = enum.auto()
    rampslide = enum.auto()
    slope_bounce = enum.auto()
    duck = enum.auto()
    unduck = enum.auto()
    ducktap = enum.auto()
    waterjump = enum.auto()
    push_boost = enum.auto()
    teleport = enum.auto()
    stuck = enum.auto()
    fall_damage = enum.auto()
    death = enum.auto()
    use = enum.auto()
    trigger = enum.auto()
    carried = enum.auto()
    blocked = enum.auto()
    breakage = enum.auto()
    hurt = enum.auto()
    heal = enum.auto()
    item = enum.auto()
    changelevel = enum.auto()
    step = enum.auto()
    console = enum.auto()
