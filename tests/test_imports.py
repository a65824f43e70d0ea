"""No files import each other in a circle, be it inside a function or for the types alone."""

from graphlib import TopologicalSorter

import grimp


def test_no_files_import_each_other_in_a_circle():
    graph = grimp.build_graph("doigt", "doigt_sim", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "doigt_sim.rig" in imports["doigt.app.boards"]  # which has only such imports of it
    TopologicalSorter(imports).prepare()  # its error names the circle
