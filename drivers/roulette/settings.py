"""The table-file keys of `sensor_roulette`."""

from pydantic import Field

from drivers.edges.settings import EdgeSettings
from drivers.pins import Pin
from engine.wheels import WheelKind


class RouletteSettings(EdgeSettings):
    channels = ("pocket", "ball", "index", "track")

    wheel: WheelKind = Field(default="double_zero", description="double_zero or single_zero")
    pin_pocket: Pin = Field(default=23, description="the GPIO of the pocket marks' sensor")
    pin_ball: Pin = Field(default=24, description="the GPIO of the sensor over the pockets")
    pin_index: Pin = Field(default=17, description="the GPIO of the index mark's sensor")
    pin_track: Pin = Field(default=27, description="the GPIO of the ball track's sensor")
    closing_lap_seconds: float = Field(
        default=0.9, ge=0.3, le=2, description="no more bets once the ball's lap takes this long"
    )
