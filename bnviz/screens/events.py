"""Every event that the browser can send. A module's commands are known once it is imported."""

import bnviz.screens.analyse.commands
import bnviz.screens.editor.commands
import bnviz.screens.editor.grid_commands
import bnviz.screens.editor.table_commands
import bnviz.screens.homework.commands
import bnviz.screens.learn.commands
import bnviz.screens.lessons.commands
import bnviz.screens.opening
import bnviz.screens.probability.commands
import bnviz.screens.session.job_commands
import bnviz.screens.settings_commands
import bnviz.screens.step_through.commands  # noqa: F401
from bnviz.screens.session.command import KINDS, handle

__all__ = ["KINDS", "handle"]
