from hitstop.cli import main

if __name__ == "__main__":  # a sweep's workers import this module too
    main()
