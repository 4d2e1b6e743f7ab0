import pytest


def pytest_addoption(parser):
    parser.addoption("--scale", type=int, default=1, help="try this many times as many random cases")


@pytest.fixture
def scale(request):
    return request.config.getoption("--scale")
