"""Starts Nav2 from its own launch file, with Belay in place of bt_navigator.

Nav2's arguments, such as params_file and namespace, pass through.
"""

import shlex
from pathlib import Path

from ament_index_python.packages import get_package_prefix, get_package_share_directory
from launch import LaunchContext, LaunchDescription
from launch.actions import (
    DeclareLaunchArgument,
    GroupAction,
    IncludeLaunchDescription,
    OpaqueFunction,
)
from launch.launch_description_sources import AnyLaunchDescriptionSource
from launch.substitutions import LaunchConfiguration

# Each may be left empty.
ARGUMENTS = {
    'nav2_launch': "The file that starts Nav2, in place of nav2_bringup's navigation_launch.py",
    'belay_args': 'More options, quoted as for a shell: --monitor --trace run.jsonl',
}


def nav2(context: LaunchContext) -> list[GroupAction]:
    def value(name: str) -> str:
        return LaunchConfiguration(name).perform(context)

    file = value('nav2_launch') or str(
        Path(get_package_share_directory('nav2_bringup'), 'launch', 'navigation_launch.py')
    )
    belay = str(Path(get_package_prefix('belay'), 'lib', 'belay', 'belay'))
    command = shlex.join([belay, 'navigator', *shlex.split(value('belay_args'))])

    # Nav2 has no switch for its navigator, but launch can put a prefix before one executable.
    # This one drops that executable, and keeps its parameters, remappings and namespace.
    swap = {
        'launch-prefix': shlex.join(['sh', '-c', f'exec {command} "$@"']),
        'launch-prefix-filter': 'bt_navigator$',
        # In a container there would be no executable to replace.
        'use_composition': 'False',
        # SIGTERM would be the second signal, which halts the tree's cleanups.
        'sigterm_timeout': '20',
    }
    include = IncludeLaunchDescription(AnyLaunchDescriptionSource(file))
    return [GroupAction([include], launch_configurations=swap)]


def generate_launch_description() -> LaunchDescription:
    declarations = [
        DeclareLaunchArgument(name, default_value='', description=description)
        for name, description in ARGUMENTS.items()
    ]
    return LaunchDescription([GroupAction([*declarations, OpaqueFunction(function=nav2)])])
