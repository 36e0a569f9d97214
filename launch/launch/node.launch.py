"""Runs one belay command as a ROS node. The other launch files include this one."""

import shlex

from launch import LaunchContext, LaunchDescription
from launch.actions import DeclareLaunchArgument, GroupAction, OpaqueFunction
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node

# Each may be left empty.
ARGUMENTS = {
    'namespace': "The node's namespace",
    'node_name': "The node's name, in place of belay",
    'params_file': 'A parameter file, such as a copy of config/belay.yaml',
    'use_sim_time': 'true to follow /clock; if empty, the parameter file decides',
    'belay_args': 'More options, quoted as for a shell: --set dock=1;2;0 --trace run.jsonl',
}


def node(context: LaunchContext) -> list[Node]:
    def value(name: str) -> str:
        return LaunchConfiguration(name).perform(context)

    arguments = [value('belay_command')]
    if value('belay_input'):
        arguments.append(value('belay_input'))
    arguments += shlex.split(value('belay_args'))

    # These go to Belay as they are, so that a missing file is an error. Node would only warn of it.
    ros_arguments = []
    if value('params_file'):
        ros_arguments += ['--params-file', value('params_file')]
    if value('use_sim_time'):
        ros_arguments += ['-p', 'use_sim_time:=' + value('use_sim_time').lower()]

    return [
        Node(
            package='belay',
            executable='belay',
            name=value('node_name') or None,
            namespace=value('namespace') or None,
            arguments=arguments,
            ros_arguments=ros_arguments or None,
            output='screen',
            # SIGTERM would be the second signal, which halts the tree's cleanups.
            sigterm_timeout='20',
        )
    ]


def generate_launch_description() -> LaunchDescription:
    declarations = [
        DeclareLaunchArgument(name, default_value='', description=description)
        for name, description in ARGUMENTS.items()
    ]
    # The group keeps the empty defaults from what is launched later. Nav2 has the same names.
    return LaunchDescription([GroupAction([*declarations, OpaqueFunction(function=node)])])
