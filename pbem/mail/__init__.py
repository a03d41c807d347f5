"""The unattended pass, and the post that it uses: IMAP, SMTP and folders."""
