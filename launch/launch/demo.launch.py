"""Runs the demo on a simulated robot that no other node can reach."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import IncludeLaunchDescription
from launch.launch_description_sources import PythonLaunchDescriptionSource


def generate_launch_description() -> LaunchDescription:
    node = PythonLaunchDescriptionSource(str(Path(__file__).with_name('node.launch.py')))
    command = {'belay_command': 'demo', 'belay_input': ''}
    return LaunchDescription(
        [
            IncludeLaunchDescription(node, launch_arguments=command.items()),
        ]
    )
