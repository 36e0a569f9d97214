"""Runs the robot's guard, which cancels the goals of a Belay that is cut off or gone."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import IncludeLaunchDescription
from launch.launch_description_sources import PythonLaunchDescriptionSource


def generate_launch_description() -> LaunchDescription:
    node = PythonLaunchDescriptionSource(str(Path(__file__).with_name('node.launch.py')))
    command = {'belay_command': 'guard', 'belay_input': ''}
    return LaunchDescription(
        [
            IncludeLaunchDescription(node, launch_arguments=command.items()),
        ]
    )
