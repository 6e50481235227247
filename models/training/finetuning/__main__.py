from models.training.finetuning.recipe import train

if __name__ == "__main__":
    train()
