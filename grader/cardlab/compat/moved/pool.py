RENAMED = {
    "pool:Pool": {"desk": "worker"},
}
