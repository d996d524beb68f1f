import concurrent.futures
import os
import signal
import subprocess
import time

import abax
import distributed
import nbclient
import nbformat
from conftest import ROOT

STUDY = '''title = "Spread"
games = 300
max_plies = 150
agents = ["random", "greedy", "alphabeta:depth=2"]

[[rules]]
game = "mine.game"
options = { pieces = [6, 8, 10, 12] }
'''


def test_a_cluster_that_loses_a_worker_gives_the_local_result(tmp_path):
    (tmp_path / "mine.game").write_text('abax 1\ngame "Mine"\nextends pessoi\ndrop corner\n')
    (tmp_path / "study.toml").write_text(STUDY)
    subprocess.run("abax study run study.toml --out local".split(), check=True)

    cluster = distributed.LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None)
    with cluster, distributed.Client(cluster) as client:
        # Each worker has a folder and a kernel cache of its own, and no game file.
        workers = []
        for name in "ab":
            (tmp_path / name).mkdir()
            workers.append(subprocess.Popen(
                ["python", "-m", "distributed.cli.dask_worker", cluster.scheduler_address, "--host",
                 "127.0.0.1", "--nthreads", "1", "--no-nanny", "--no-dashboard", "--name", name],
                cwd=tmp_path / name, env={**os.environ, "ABAX_CACHE": str(tmp_path / name)}))
        try:
            client.wait_for_workers(2, timeout=120)
            with concurrent.futures.ThreadPoolExecutor(1) as pool:
                running = pool.submit(abax.study.run, "study.toml", "spread", client=client)
                while not list((tmp_path / "a").glob("kernels/*.so")) and not running.done():
                    time.sleep(0.01)
                workers[0].send_signal(signal.SIGKILL)
                assert not running.done()
                report = running.result()
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()

    assert len(report.results) == 12 and list((tmp_path / "b").glob("kernels/*.so"))
    assert (report.folder / "results.csv").read_bytes() == (
        tmp_path / "local" / "results.csv").read_bytes()


def test_the_notebook_goes_from_a_rule_to_the_figure():
    notebook = nbformat.read(ROOT / "examples" / "colchester.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=900, kernel_name="python3").execute()
    assert "12x8" in notebook.cells[-1].outputs[0]["data"]["image/svg+xml"]
