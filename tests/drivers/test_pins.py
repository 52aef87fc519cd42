import time
from concurrent.futures import ThreadPoolExecutor

import gpiozero

from drivers.controls.buttons import ButtonSettings
from drivers.pins import opening


def test_devices_that_open_together_share_one_pin_factory(monkeypatch):
    made = []

    def slow_factory():
        made.append(object())
        time.sleep(0.1)
        return made[-1]

    def factory_given(_):
        with opening(ButtonSettings()) as (factory, _):
            return factory

    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    monkeypatch.setattr(gpiozero.Device, "_default_pin_factory", slow_factory)
    with ThreadPoolExecutor() as threads:
        assert list(threads.map(factory_given, range(2))) == made * 2
