"""Runs one tree to its end."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, IncludeLaunchDescription
from launch.launch_description_sources import PythonLaunchDescriptionSource
from launch.substitutions import LaunchConfiguration


def generate_launch_description() -> LaunchDescription:
    node = PythonLaunchDescriptionSource(str(Path(__file__).with_name('node.launch.py')))
    command = {'belay_command': 'run', 'belay_input': LaunchConfiguration('tree')}
    return LaunchDescription(
        [
            DeclareLaunchArgument('tree', description="The tree's XML file"),
            IncludeLaunchDescription(node, launch_arguments=command.items()),
        ]
    )
