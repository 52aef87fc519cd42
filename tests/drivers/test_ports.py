from drivers.ports import Port, ports_present


def test_each_device_shows_once_under_its_steadiest_name(tmp_path):
    links = {
        "serial/by-id/usb-scanner": "ttyUSB0",
        "serial/by-path/socket-1": "ttyUSB0",
        "serial/by-path/socket-2": "ttyUSB1",
        "input/by-id/usb-pad-event-kbd": "event3",
    }
    for link, device in links.items():
        (tmp_path / device).touch()
        (tmp_path / link).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / link).symlink_to(tmp_path / device)
    assert list(ports_present(tmp_path)) == [
        Port("serial", f"{tmp_path}/serial/by-id/usb-scanner"),
        Port("serial", f"{tmp_path}/serial/by-path/socket-2"),
        Port("keyboard", f"{tmp_path}/input/by-id/usb-pad-event-kbd"),
    ]
