"""`python -m nimatron` is the `nimatron` command."""

from nimatron._command import main

if __name__ == "__main__":
    main()
