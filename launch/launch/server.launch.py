"""Serves the trees of a folder through the ExecuteTree action."""

from pathlib import Path

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, IncludeLaunchDescription
from launch.launch_description_sources import PythonLaunchDescriptionSource
from launch.substitutions import LaunchConfiguration


def generate_launch_description() -> LaunchDescription:
    node = PythonLaunchDescriptionSource(str(Path(__file__).with_name('node.launch.py')))
    command = {'belay_command': 'serve', 'belay_input': LaunchConfiguration('trees')}
    return LaunchDescription(
        [
            DeclareLaunchArgument('trees', description="The folder of the trees"),
            IncludeLaunchDescription(node, launch_arguments=command.items()),
        ]
    )
