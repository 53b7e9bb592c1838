"""Many games, their statistics and plots.

`run.run` plays a `plan.Plan` on a `pool.Pool` or a `cluster.Cluster`, into a `folder.Folder`.
`report.summarise` compares what a folder holds. Nothing is imported here, so that a worker starts without
SciPy and a report is read without the engine.
"""
